/** Judges what the hardware of a region holds. */
@org.jspecify.annotations.NullMarked
package rioja.cnms.check;
