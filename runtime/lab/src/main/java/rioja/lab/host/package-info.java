/** Processes, ports and a breakable Ethernet, all on this machine's loopback. */
package rioja.lab.host;
