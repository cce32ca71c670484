package rioja.fabric.nms;

/**
 * Remote maintenance transactions, by what they were for.
 *
 * @param change bringing up, repairing and verifying
 * @param sweep periodic and requested looks at every port
 * @param audit reading back tables and settings, and traces
 */
public record Transactions(long change, long sweep, long audit) {}
