/** The store, on etcd. */
package rioja.store;
