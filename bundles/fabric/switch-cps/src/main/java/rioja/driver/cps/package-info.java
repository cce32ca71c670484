/** The driver for CPS Gen2 switches. */
package rioja.driver.cps;
