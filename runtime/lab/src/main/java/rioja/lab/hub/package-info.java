/**
 * The twin's process. Besides the twin it holds the lab's Ethernet, and it is the parent of etcd
 * and of the boards, so that none of them can outlive it.
 */
package rioja.lab.hub;
