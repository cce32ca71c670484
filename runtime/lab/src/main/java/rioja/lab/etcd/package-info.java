/** A real etcd cluster on loopback, for the lab and for tests. */
package rioja.lab.etcd;
