/** The driver for switches with the standard route registers. */
package rioja.driver.standard;
