package rioja.grpc;

import io.netty.util.NettyRuntime;
import java.util.List;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Readies the libraries for a small board whose bundles come and go. This bundle must start before
 * those that use it.
 */
public final class SmallBoard implements BundleActivator {
  /** Each keeps an exception from its first use for ever, and with it that user's class loader. */
  private static final List<String> KEEPERS_OF_STACK_TRACES =
      List.of(
          "io.grpc.internal.ManagedChannelOrphanWrapper$ManagedChannelReference",
          "io.grpc.internal.JndiResourceResolverFactory");

  static {
    // Netty sizes its event loops and buffer arenas by this, and takes it only once.
    NettyRuntime.setAvailableProcessors(1);
  }

  @Override
  public void start(BundleContext context) throws ClassNotFoundException {
    for (String name : KEEPERS_OF_STACK_TRACES) {
      Class.forName(name);
    }
  }

  @Override
  public void stop(BundleContext context) {}
}
