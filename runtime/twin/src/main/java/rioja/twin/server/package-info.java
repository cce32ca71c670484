/** Serves a twin's adapters to other processes. Only this package has threads and a clock. */
package rioja.twin.server;
