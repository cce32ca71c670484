/** Routes between chassis: all that engines have in common. They differ in their strategy. */
package rioja.routing.core.region;
