/** Benchmarks on real labs: etcd, the twin and a process for each board. */
package rioja.bench;
