/** Runs etcd, the twin and real boards on loopback. */
package rioja.lab;
