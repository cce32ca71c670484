package rioja.launcher;

import java.nio.file.Path;
import java.util.List;

/**
 * A named set of bundles.
 *
 * @param requires the features that it builds on
 * @param bundles its jars, in the order in which they start
 * @param defaults settings that hold unless the board's file says otherwise
 */
public record Feature(String name, List<String> requires, List<Path> bundles, Settings defaults) {}
