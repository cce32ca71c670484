/** The driver for RXS Gen3 switches. */
package rioja.driver.rxs;
