package rioja.grpc;

import io.netty.util.NettyRuntime;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Readies the libraries for a small board whose bundles come and go. This bundle must start before
 * those that use it.
 */
public final class SmallBoard implements BundleActivator {
  static {
    // Netty sizes its event loops and buffer arenas by this, and takes it only once.
    NettyRuntime.setAvailableProcessors(1);
  }

  @Override
  public void start(BundleContext context) throws ClassNotFoundException {
    // This keeps the stack trace of its first use for ever, and with it that user's class loader.
    Class.forName("io.grpc.internal.ManagedChannelOrphanWrapper$ManagedChannelReference");
  }

  @Override
  public void stop(BundleContext context) {}
}
