/**
 * The link test. The board that is asked conducts it: one board sends, another receives, and the
 * primary of each chassis on the way tells of its switches.
 */
package rioja.linktest;
