package rioja.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Problem.Kind;

/** Reads the files that a user names. Whatever is wrong with one is bad input. */
public final class TextFiles {
  private TextFiles() {}

  public static String readSite(Path file) {
    return read(file, SiteReader.MAX_BYTES);
  }

  public static String read(Path file, int mostBytes) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw Kind.TOO_LARGE.because(file + " is larger than the limit of " + mostBytes + " bytes");
      }
      return decode(file, ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot read " + file + ": " + cause(e));
    }
  }

  /** Writes a file in one step, so that a failure leaves the old one whole. */
  public static void replace(Path file, String text) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Kind.BAD_INPUT.because("cannot write " + file + ": it is not a plain file");
    }
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path draft = Files.createTempFile(target.getParent(), ".rioja", ".tmp");
      try {
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot write " + file + ": " + cause(e));
    }
  }

  private static String decode(Path file, ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      // The decoder stops at the first wrong byte.
      long line =
          1 + IntStream.range(0, bytes.position()).filter(i -> bytes.get(i) == '\n').count();
      throw Kind.BAD_INPUT.because(
          file + ":" + line + ": this is not UTF-8; save the file as UTF-8");
    }
  }

  private static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    return e instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(e.getMessage());
  }
}
