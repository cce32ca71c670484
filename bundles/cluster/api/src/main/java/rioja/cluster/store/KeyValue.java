package rioja.cluster.store;

import org.jspecify.annotations.Nullable;

/**
 * A key as it is stored.
 *
 * @param created the revision that created it
 * @param modified the revision that last wrote it
 * @param lease null unless it ends with a lease
 */
public record KeyValue(
    String key, String value, long created, long modified, @Nullable LeaseId lease) {}
