/** The seeded simulation of a whole region, with the real CNMS over the real chassis managers. */
package rioja.simulation.region;
