package rioja.bench;

import java.net.URI;

/**
 * What etcd itself has counted.
 *
 * @param transactions those that wrote anything
 * @param keys put or deleted
 * @param bytes in the keys and values that were put
 */
record EtcdWrites(long transactions, long keys, long bytes) {
  static EtcdWrites at(URI member) {
    EtcdCounters counters = EtcdCounters.at(member);
    return new EtcdWrites(
        counters.sum("etcd_debugging_mvcc_current_revision"),
        counters.sum("etcd_mvcc_put_total") + counters.sum("etcd_mvcc_delete_total"),
        counters.sum("etcd_debugging_mvcc_total_put_size_in_bytes"));
  }

  EtcdWrites since(EtcdWrites earlier) {
    return new EtcdWrites(
        transactions - earlier.transactions, keys - earlier.keys, bytes - earlier.bytes);
  }
}
