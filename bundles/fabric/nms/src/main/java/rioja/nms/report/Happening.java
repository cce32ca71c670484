package rioja.nms.report;

/** An event for the journal, which adds the time and the board. */
public record Happening(String kind, String subject, String message) {}
