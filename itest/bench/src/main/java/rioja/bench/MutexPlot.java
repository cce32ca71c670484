package rioja.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import rioja.bench.MutexTrial.Point;

/** Draws the providers' curves as SVG: three panels, over a logarithmic axis of intervals. */
final class MutexPlot {
  private static final int PANEL_WIDTH = 320;
  private static final int HEIGHT = 320;
  private static final int MARGIN = 46;
  private static final int SPAN = 250;
  private static final int TOP = 40;
  private static final int BOTTOM = 240;
  private static final int MOST_STEPS = 6;

  private record Panel(String title, ToDoubleFunction<Point> figure) {}

  /** The dashes tell apart curves that coincide, and serve those who cannot tell the colours. */
  private record Pen(String colour, String dashes) {}

  private static final List<Panel> PANELS =
      List.of(
          new Panel("Messages per entry", Point::messagesPerEntry),
          new Panel("Mean response, ms", Point::meanMillis),
          new Panel("Deviation of the response, ms", Point::deviationMillis));
  private static final List<Pen> PENS =
      List.of(new Pen("#0072b2", "none"), new Pen("#d55e00", "7 4"), new Pen("#009e73", "2 3"));

  private final List<Point> points;
  private final List<Integer> intervals;
  private final StringBuilder out = new StringBuilder();

  MutexPlot(List<Point> points) {
    this.points = points;
    intervals = points.stream().map(Point::intervalMillis).distinct().sorted().toList();
  }

  String svg() {
    int width = PANELS.size() * PANEL_WIDTH;
    out.setLength(0);
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='12'>",
        width, HEIGHT);
    add("<title>The mutex providers, by the interval between a root's turns</title>");
    add("<rect width='%d' height='%d' fill='white'/>", width, HEIGHT);
    for (int i = 0; i < PANELS.size(); i++) {
      panel(PANELS.get(i), i * PANEL_WIDTH + MARGIN);
    }
    for (int i = 0; i < PENS.size(); i++) {
      double left = width / 2.0 - 150 + 110 * i;
      line(left, HEIGHT - 18, left + 32, HEIGHT - 18, PENS.get(i));
      text(left + 38, HEIGHT - 14, "start", MutexTrial.PROVIDERS.get(i));
    }
    add("</svg>");
    return out.toString();
  }

  private void panel(Panel panel, int left) {
    double highest = points.stream().mapToDouble(panel.figure()).max().orElseThrow();
    int step = step(highest);
    int top = step * Math.max(1, (int) Math.ceil(highest / step));
    text(left + SPAN / 2.0, TOP - 18, "middle", panel.title());
    text(left + SPAN / 2.0, BOTTOM + 36, "middle", "Interval, ms");
    for (int value = 0; value <= top; value += step) {
      double y = y(value, top);
      line(left, y, left + SPAN, y, new Pen(value == 0 ? "#555555" : "#dddddd", "none"));
      text(left - 8, y + 4, "end", Integer.toString(value));
    }
    intervals.forEach(each -> text(left + x(each), BOTTOM + 18, "middle", each.toString()));
    for (int i = 0; i < PENS.size(); i++) {
      curve(MutexTrial.PROVIDERS.get(i), PENS.get(i), panel, left, top);
    }
  }

  private void curve(String provider, Pen pen, Panel panel, int left, int top) {
    StringBuilder corners = new StringBuilder();
    for (Point point : points) {
      if (point.provider().equals(provider)) {
        double x = left + x(point.intervalMillis());
        double y = y(panel.figure().applyAsDouble(point), top);
        add("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", x, y, pen.colour());
        corners.append(String.format(Locale.ROOT, "%.1f,%.1f ", x, y));
      }
    }
    add(
        "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5' stroke-dasharray='%s'/>",
        corners.toString().strip(), pen.colour(), pen.dashes());
  }

  /** The least of 1, 2, 5, 10 and so on that needs few grid lines. */
  private static int step(double highest) {
    return (int)
        DoubleStream.iterate(1, power -> power * 10)
            .flatMap(power -> DoubleStream.of(power, 2 * power, 5 * power))
            .filter(step -> step * MOST_STEPS >= highest)
            .findFirst()
            .orElseThrow();
  }

  private double x(int interval) {
    double first = intervals.get(0);
    double range = Math.log(intervals.get(intervals.size() - 1) / first);
    return SPAN * (intervals.size() == 1 ? 0.5 : Math.log(interval / first) / range);
  }

  private static double y(double value, int top) {
    return BOTTOM - (BOTTOM - TOP) * value / top;
  }

  private void line(double x1, double y1, double x2, double y2, Pen pen) {
    add(
        "<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f' stroke='%s' stroke-dasharray='%s'/>",
        x1, y1, x2, y2, pen.colour(), pen.dashes());
  }

  private void text(double x, double y, String anchor, String words) {
    add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, words);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String format, Object... values) {
    out.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
