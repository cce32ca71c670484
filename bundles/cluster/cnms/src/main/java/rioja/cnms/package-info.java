/** Decides which routes join the chassis of a region, and has their managers install them. */
package rioja.cnms;
