package rioja.grpc;

import io.netty.util.NettyRuntime;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Keeps Netty small. This bundle must start before those that use it. */
public final class SmallBoard implements BundleActivator {
  static {
    // Netty sizes its event loops and buffer arenas by this, and takes it only once.
    NettyRuntime.setAvailableProcessors(1);
  }

  @Override
  public void start(BundleContext context) {}

  @Override
  public void stop(BundleContext context) {}
}
