/** A register-accurate model of a RapidIO fabric. */
package rioja.twin;
