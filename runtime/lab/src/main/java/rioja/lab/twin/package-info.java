/** Joins the twin, which knows nothing of Rioja, to Rioja's sites and its mport contract. */
package rioja.lab.twin;
