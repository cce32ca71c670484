/** Judges what the hardware of a region holds. */
package rioja.cnms.check;
