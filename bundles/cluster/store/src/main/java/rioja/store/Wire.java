package rioja.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.common.exception.ErrorCode;
import io.etcd.jetcd.common.exception.EtcdException;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.DeleteOption;
import io.etcd.jetcd.options.PutOption;
import io.etcd.jetcd.support.Errors;
import io.grpc.Status;
import java.util.Objects;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Write;

/** Translates between the store's values and jetcd's. */
final class Wire {
  private Wire() {}

  static ByteSequence bytes(String text) {
    return ByteSequence.from(text, UTF_8);
  }

  static KeyValue entry(io.etcd.jetcd.KeyValue stored) {
    return new KeyValue(
        stored.getKey().toString(UTF_8),
        stored.getValue().toString(UTF_8),
        stored.getCreateRevision(),
        stored.getModRevision(),
        stored.getLease() == 0 ? null : new LeaseId(stored.getLease()));
  }

  static Cmp comparison(Guard guard) {
    ByteSequence key = bytes(guard.key());
    if (guard instanceof Guard.Holds holds) {
      return new Cmp(key, Cmp.Op.EQUAL, CmpTarget.value(bytes(holds.value())));
    }
    if (guard instanceof Guard.Modified modified) {
      return new Cmp(key, Cmp.Op.EQUAL, CmpTarget.modRevision(modified.revision()));
    }
    if (guard instanceof Guard.Created created) {
      return new Cmp(key, Cmp.Op.EQUAL, CmpTarget.createRevision(created.revision()));
    }
    return new Cmp(key, Cmp.Op.GREATER, CmpTarget.version(0));
  }

  static Op operation(Write write) {
    ByteSequence key = bytes(write.key());
    if (write instanceof Write.Put put) {
      long lease = put.lease() == null ? 0 : put.lease().value();
      return Op.put(key, bytes(put.value()), PutOption.builder().withLeaseId(lease).build());
    }
    return Op.delete(
        key, DeleteOption.builder().isPrefix(write instanceof Write.DeleteAll).build());
  }

  static Failure failure(String endpoint, Throwable error) {
    Throwable root = Throwables.getRootCause(error);
    String cause = Objects.requireNonNullElse(root.getMessage(), root.toString());
    boolean leaseGone = root instanceof EtcdException e && e.getErrorCode() == ErrorCode.NOT_FOUND;
    Status status = Status.fromThrowable(error);
    if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
      cause = "no answer in time";
    }
    return new Failure(leaseGone ? Failure.Kind.LEASE_GONE : kind(status), endpoint + ": " + cause);
  }

  private static Failure.Kind kind(Status status) {
    if (Errors.isAlwaysSafeToRetry(status)) {
      return Failure.Kind.TOKEN_EXPIRED;
    }
    boolean fromEtcd = String.valueOf(status.getDescription()).startsWith("etcdserver:");
    return switch (status.getCode()) {
      case NOT_FOUND -> fromEtcd ? Failure.Kind.LEASE_GONE : Failure.Kind.LINK;
      case OUT_OF_RANGE -> Failure.Kind.REVISION_GONE;
      case RESOURCE_EXHAUSTED -> fromEtcd ? Failure.Kind.REFUSED : Failure.Kind.REPLY_TOO_LARGE;
      case INVALID_ARGUMENT, PERMISSION_DENIED, FAILED_PRECONDITION -> Failure.Kind.REFUSED;
      default -> Failure.Kind.LINK;
    };
  }
}
