package rioja.platform;

/** Ends the deliveries to a listener. Closing twice is harmless. */
@FunctionalInterface
public interface Subscription extends AutoCloseable {
  @Override
  void close();
}
