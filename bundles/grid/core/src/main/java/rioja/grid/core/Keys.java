package rioja.grid.core;

import rioja.grid.jobs.JobId;
import rioja.platform.BoardName;

/** The grid's keys. */
public final class Keys {
  private static final String ROOT = "/rioja/grid/";

  /** All that the manager follows. */
  public static final String LIVE = ROOT + "live/";

  public static final String COUNTER = LIVE + "counter";
  public static final String AGENTS = LIVE + "agents/";
  public static final String CODE = LIVE + "code/";
  public static final String ROSTER = LIVE + "roster/";
  public static final String DRAINED = LIVE + "drained/";
  public static final String PRESENT = LIVE + "present/";
  public static final String JOBS = LIVE + "jobs/";
  public static final String PARTS = LIVE + "parts/";
  public static final String WORK = LIVE + "work/";
  public static final String ENDED = ROOT + "ended/";
  public static final String SUMMARIES = ROOT + "summaries/";

  private Keys() {}

  public static String job(JobId id) {
    return JOBS + padded(id);
  }

  public static String ended(JobId id) {
    return ENDED + padded(id);
  }

  public static String summary(JobId id) {
    return SUMMARIES + padded(id);
  }

  public static String parts(JobId id) {
    return PARTS + padded(id) + "/";
  }

  public static String part(JobId id, long from) {
    return parts(id) + "%019d".formatted(from);
  }

  /** A board's name may have slashes, so another sign ends it. */
  public static String work(BoardName agency) {
    return WORK + agency + ":";
  }

  public static String assignment(BoardName agency, JobId id, long from) {
    return work(agency) + padded(id) + "/" + from;
  }

  public static String codeChunks(String digest) {
    return ROOT + "chunks/code/" + digest + "/";
  }

  public static String checkpointChunks(JobId id) {
    return ROOT + "chunks/checkpoints/" + padded(id) + "/";
  }

  public static String resultChunks(JobId id) {
    return ROOT + "chunks/results/" + padded(id) + "/";
  }

  private static String padded(JobId id) {
    return "%012d".formatted(id.number());
  }
}
