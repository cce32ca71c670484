/** The A* routing engine. */
package rioja.routing.astar;
