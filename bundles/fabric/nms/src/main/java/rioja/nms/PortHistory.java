package rioja.nms;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.registers.PortStatus;
import rioja.nms.survey.PortWitness;
import rioja.nms.survey.SeenPort;

/** What each port has been through in this term: its errors, and whether it flaps. */
final class PortHistory implements PortWitness {
  static final int FLAPS = 16;
  static final long WINDOW_MILLIS = 10_000;
  static final long FIRST_QUARANTINE_MILLIS = 30_000;
  static final long LONGEST_QUARANTINE_MILLIS = 3_600_000;

  private static final class Story {
    final Deque<Long> eventTimes = new ArrayDeque<>();
    String offence = "";
    long quarantineMillis;
    long quarantinedUntil = Long.MIN_VALUE;
    boolean inherited;
    boolean lastSeenUp;
    boolean resetInVain;
    boolean ownEventDue;
    long linkLosses;
    long resynchronisations;
    long inputErrors;
    long outputErrors;
    long retries;
    long drops;
  }

  private final LongSupplier clock;
  private final Map<PortRef, Story> stories = new TreeMap<>();

  PortHistory(LongSupplier clock) {
    this.clock = clock;
  }

  @Override
  public void saw(PortRef port, PortStatus status, @Nullable SeenPort before) {
    Story story = story(port);
    // A round that fails forgets what was seen before it, and a lost link is often why it failed.
    boolean wasUp = before == null ? story.lastSeenUp : before.up();
    story.linkLosses += one(wasUp && (status.eventPending() || !status.up()));
    story.lastSeenUp = status.up();
    boolean event = status.eventPending() || (before != null && wasUp != status.up());
    if (event && !story.ownEventDue) {
      noteEvent(port, story);
    }
    story.ownEventDue = false;
    story.inputErrors += one(status.inputError());
    story.outputErrors += one(status.outputError());
    story.retries += one(status.retried());
    story.drops += one(status.dropped());
  }

  @Override
  public void resynchronised(PortRef port) {
    story(port).resynchronisations++;
  }

  @Override
  public boolean worthResetting(PortRef port) {
    return !story(port).resetInVain;
  }

  @Override
  public void reset(PortRef port, boolean helped) {
    story(port).resetInVain = !helped;
    story(port).ownEventDue = true;
  }

  /** A reset raises an event itself, so only a sweep may repeat one that did not help. */
  void beginSweep() {
    stories.values().forEach(story -> story.resetInVain = false);
  }

  /** Shuts a port: for twice as long as last time, unless it has been sound for a long while. */
  void quarantine(PortRef port, String offence) {
    Story story = story(port);
    story.offence = offence;
    story.inherited = false;
    long now = clock.getAsLong();
    boolean relapse = story.quarantinedUntil > now - LONGEST_QUARANTINE_MILLIS;
    story.quarantineMillis =
        relapse
            ? Math.min(2 * story.quarantineMillis, LONGEST_QUARANTINE_MILLIS)
            : FIRST_QUARANTINE_MILLIS;
    story.quarantinedUntil = now + story.quarantineMillis;
    story.eventTimes.clear();
  }

  void inheritQuarantine(PortRef port) {
    quarantine(port, "was in quarantine before");
    story(port).inherited = true;
  }

  @Override
  public boolean foundOpen(PortRef port) {
    if (story(port).inherited) {
      release(port);
    }
    return story(port).inherited;
  }

  void release(PortRef port) {
    Story story = stories.get(port);
    if (story != null) {
      story.quarantinedUntil = Long.MIN_VALUE;
      story.eventTimes.clear();
    }
  }

  /** The ports in quarantine now, each with a sentence on why and for how long. */
  Map<PortRef, String> quarantined() {
    long now = clock.getAsLong();
    Map<PortRef, String> shut = new HashMap<>();
    stories.forEach(
        (port, story) -> {
          if (story.quarantinedUntil > now) {
            shut.put(
                port,
                "%s, and is shut for %d s; `rioja port enable` releases it"
                    .formatted(story.offence, story.quarantineMillis / 1000));
          }
        });
    return shut;
  }

  PortErrors errors(PortRef port) {
    Story s = story(port);
    return new PortErrors(
        port,
        s.linkLosses,
        s.resynchronisations,
        s.inputErrors,
        s.outputErrors,
        s.retries,
        s.drops);
  }

  private void noteEvent(PortRef port, Story story) {
    long now = clock.getAsLong();
    story.eventTimes.removeIf(time -> time <= now - WINDOW_MILLIS);
    story.eventTimes.add(now);
    if (story.eventTimes.size() >= FLAPS) {
      quarantine(port, "flapped");
    }
  }

  private Story story(PortRef port) {
    return stories.computeIfAbsent(port, each -> new Story());
  }

  private static int one(boolean counts) {
    return counts ? 1 : 0;
  }
}
