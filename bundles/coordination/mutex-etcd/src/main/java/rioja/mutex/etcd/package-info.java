/** Locks as queues in one etcd cluster. */
@NullMarked
package rioja.mutex.etcd;

import org.jspecify.annotations.NullMarked;
