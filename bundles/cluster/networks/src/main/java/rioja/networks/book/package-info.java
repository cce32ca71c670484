/**
 * What etcd holds of logical networks. Each direction of a link is in the book of the chassis that
 * sends on it, and a book changes only by a transaction that compares its serial number.
 */
@NullMarked
package rioja.networks.book;

import org.jspecify.annotations.NullMarked;
