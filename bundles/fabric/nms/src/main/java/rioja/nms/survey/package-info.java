/** Finds out what is in the chassis, and matches it to the template by position. */
package rioja.nms.survey;
