package rioja.simulation;

/**
 * Something to do to a rig.
 *
 * @param calm whether it hurts management alone, so that no route may change for it
 */
record Fault(String description, boolean calm, Runnable action) {}
