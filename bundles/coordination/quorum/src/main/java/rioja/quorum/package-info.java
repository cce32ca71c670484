/** Cyclic quorums: sets of members of which any two share one. */
package rioja.quorum;
