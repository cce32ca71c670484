package rioja.fabric.nms;

import org.jspecify.annotations.Nullable;
import rioja.fabric.SlotName;

/**
 * A slot.
 *
 * @param board the type of the board in it, or null if none was found
 */
public record SlotView(SlotName name, @Nullable String board) {}
