package rioja.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.KnownLength;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Peers;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** How calls, answers and refusals look in gRPC: a unary call with JSON in place of protobuf. */
final class Wire {

  private static final String SERVICE = "rioja.Peer/";
  private static final Metadata.Key<String> REFUSAL = header("rioja-refusal");

  /** Even with every byte escaped, this fits gRPC's 8 KiB of trailers. */
  private static final int MAX_COMPLAINT_BYTES = 2400;

  /** A mapper lives with its type, so that its caches pin no bundle that was replaced. */
  private static final ClassValue<ObjectMapper> MAPPERS =
      new ClassValue<>() {
        @Override
        protected ObjectMapper computeValue(Class<?> type) {
          return Json.newMapper();
        }
      };

  private Wire() {}

  static MethodDescriptor<byte[], byte[]> describe(String method) {
    return MethodDescriptor.newBuilder(new Verbatim(), new Verbatim())
        .setType(MethodDescriptor.MethodType.UNARY)
        .setFullMethodName(SERVICE + method)
        .build();
  }

  static Optional<String> method(String fullName) {
    return Optional.of(fullName)
        .filter(name -> name.startsWith(SERVICE))
        .map(name -> name.substring(SERVICE.length()));
  }

  /** Throws {@link IllegalArgumentException} if the message is past the limit. */
  static byte[] encode(Record message) {
    try {
      byte[] json = MAPPERS.get(message.getClass()).writeValueAsBytes(message);
      if (json.length > Peers.MAX_MESSAGE_BYTES) {
        throw new IllegalArgumentException(
            "a message holds at most %d bytes, not %d"
                .formatted(Peers.MAX_MESSAGE_BYTES, json.length));
      }
      return json;
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Throws {@link IllegalArgumentException} if the message is not of this type. */
  static <T extends Record> T decode(byte[] json, Class<T> type) {
    try {
      return Optional.ofNullable(MAPPERS.get(type).readValue(json, type))
          .orElseThrow(() -> new IOException("it is null"));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the message is no " + type.getSimpleName() + ": " + e.getMessage(), e);
    }
  }

  /** What is sent for a failure. */
  static StatusRuntimeException status(Throwable failure) {
    Metadata trailers = new Metadata();
    if (cause(failure) instanceof RefusedException refusal) {
      trailers.put(REFUSAL, refusal.reason().name());
      return Status.FAILED_PRECONDITION
          .withDescription(clip(String.valueOf(refusal.getMessage())))
          .asRuntimeException(trailers);
    }
    return Status.INTERNAL.withDescription(clip(cause(failure).toString())).asRuntimeException();
  }

  /** What the caller gets for a failed call. */
  static RuntimeException failure(BoardName board, Throwable failure) {
    Status status = Status.fromThrowable(failure);
    String message = Objects.requireNonNullElse(status.getDescription(), failure.toString());
    Metadata trailers = Status.trailersFromThrowable(failure);
    String refusal = trailers == null ? null : trailers.get(REFUSAL);
    if (refusal != null) {
      Optional<Reason> known =
          Stream.of(Reason.values()).filter(reason -> reason.name().equals(refusal)).findAny();
      return new RefusedException(known.orElse(Reason.CONFLICT), message);
    }
    if (status.getCause() instanceof SSLException tls) {
      return tls.getCause() instanceof CertificateException wrong
          ? new RefusedException(
              Reason.UNAVAILABLE,
              "what answers at the address of %s is not that board: %s"
                  .formatted(board, wrong.getMessage()))
          : new NoAnswerException(board + " broke off TLS: " + tls.getMessage());
    }
    return new NoAnswerException(
        switch (status.getCode()) {
          case UNAVAILABLE -> board + " cannot be reached";
          case DEADLINE_EXCEEDED -> board + " did not answer in time";
          default -> board + " failed to answer: " + message;
        });
  }

  static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  private static String clip(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return bytes.length <= MAX_COMPLAINT_BYTES
        ? text
        : new String(bytes, 0, MAX_COMPLAINT_BYTES, UTF_8) + "...";
  }

  private static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  private static final class Verbatim implements MethodDescriptor.Marshaller<byte[]> {
    @Override
    public InputStream stream(byte[] message) {
      return new Sized(message);
    }

    @Override
    public byte[] parse(InputStream stream) {
      try {
        return stream.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Spares gRPC a copy. */
  private static final class Sized extends ByteArrayInputStream implements KnownLength {
    Sized(byte[] message) {
      super(message);
    }
  }
}
