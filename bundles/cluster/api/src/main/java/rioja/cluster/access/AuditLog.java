package rioja.cluster.access;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The region's record of who asked for which change. */
@ProviderType
public interface AuditLog {
  /** How many entries are kept. */
  int CAPACITY = 5000;

  /** Saves a request before it is carried out. If this refuses, it must not be. */
  AuditEntry begin(Caller caller, String from, String request);

  void end(AuditEntry entry, String outcome);

  /** The latest entries, oldest first. It needs etcd. */
  List<AuditEntry> latest(int limit);
}
