package rioja.lab;

import org.jspecify.annotations.Nullable;
import rioja.lab.host.Child;

/**
 * One of a lab's processes.
 *
 * @param pid null while it is dead
 * @param url a board's API or an etcd member's client port; null for the twin
 * @param log the path of its log
 */
public record ProcessStatus(
    String name,
    Child.State state,
    boolean isolated,
    @Nullable Long pid,
    @Nullable String url,
    String log) {}
