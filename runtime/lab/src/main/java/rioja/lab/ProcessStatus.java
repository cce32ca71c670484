package rioja.lab;

import org.jspecify.annotations.Nullable;
import rioja.lab.host.Child;

/**
 * One of a lab's processes.
 *
 * @param region null for the twin
 * @param isolated whether it has no Ethernet at all
 * @param regionIsolated whether its region is cut off from the others
 * @param pid null while it is dead
 * @param url a board's API or an etcd member's client port; null for the twin and for workers
 * @param log the path of its log
 */
public record ProcessStatus(
    String name,
    @Nullable String region,
    Child.State state,
    boolean isolated,
    boolean regionIsolated,
    @Nullable Long pid,
    @Nullable String url,
    String log) {}
