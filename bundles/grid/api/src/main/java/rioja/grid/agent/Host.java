package rioja.grid.agent;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The board on which a part runs.
 *
 * @param data the directory that its operator has given to agents, if any; never for another
 *     region's job
 */
public record Host(String board, Optional<Path> data) {}
