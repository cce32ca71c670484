package rioja.bench;

import java.io.IOException;
import java.time.Duration;
import rioja.lab.host.LabException;

/**
 * One start of a process, and what it then costs while nothing happens.
 *
 * @param cpuPercent of one core
 */
record Boot(double millis, double mebibytes, double cpuPercent) {
  /** Lets it rest for as long again before it measures. */
  static Boot idling(double millis, long pid, Duration time) throws IOException {
    Stopwatch.rest(time);
    Duration before = cpu(pid);
    Stopwatch.rest(time);
    double share = (double) cpu(pid).minus(before).toMillis() / time.toMillis();
    return new Boot(millis, Memory.resident(pid), 100 * share);
  }

  private static Duration cpu(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow(() -> new LabException("a process ended while it was to idle"));
  }
}
