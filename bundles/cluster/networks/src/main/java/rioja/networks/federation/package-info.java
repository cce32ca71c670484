/**
 * Builds the networks that cross regions, under the mutex and in two phases. The decision is a
 * record in the coordinator's etcd, and without one a change is undone.
 */
@NullMarked
package rioja.networks.federation;

import org.jspecify.annotations.NullMarked;
