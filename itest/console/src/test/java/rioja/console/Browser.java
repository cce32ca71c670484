package rioja.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import rioja.lab.host.Patience;

/** Headless Chromium, used as an operator would use it. It reaches nothing beyond loopback. */
final class Browser implements AutoCloseable {
  private static final Path SCREENSHOTS = Path.of("target", "screenshots");

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setAcceptInsecureCerts(true); // Each lab has a new CA.
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.SEVERE.getName()));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1500, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  static void eventually(ThrowingRunnable assertions) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(250))
        .atMost(Patience.LIMIT.dividedBy(2))
        .ignoreExceptionsMatching(
            e -> e instanceof NoSuchElementException || e instanceof StaleElementReferenceException)
        .untilAsserted(assertions);
  }

  /** Ends the page, and forgets its login. */
  void leave() {
    driver.executeScript("if (location.host) sessionStorage.clear()");
    driver.get("about:blank");
  }

  void logIn(Object url, String token) {
    driver.get(url.toString());
    driver.executeScript("window.loadedOnce = true");
    enterToken(token);
    awaitLive();
  }

  void enterToken(String token) {
    fill("token", token);
    press("Log in");
  }

  boolean wasReloaded() {
    return !Boolean.TRUE.equals(driver.executeScript("return window.loadedOnce"));
  }

  void goTo(String page) {
    click("nav a[href='#" + page + "']");
    awaitLive();
  }

  void awaitLive() {
    awaitText("#freshness", "live");
  }

  void awaitText(String selector, String... words) {
    eventually(() -> assertThat(text(selector)).contains(words));
  }

  /** Waits until something on the map has these words in its name for a screen reader. */
  void awaitOnMap(String id, String... words) {
    eventually(
        () ->
            assertThat(find(onMap(id) + " > title").getDomProperty("textContent")).contains(words));
  }

  static String onMap(String id) {
    return "#canvas [data-id='" + id + "']";
  }

  String text(String selector) {
    return find(selector).getText();
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  /** The IDs of the things on the map that fit a selector. */
  List<String> ids(String selector) {
    return driver.findElements(By.cssSelector("#canvas " + selector)).stream()
        .map(element -> element.getDomAttribute("data-id"))
        .toList();
  }

  void click(String selector) {
    eventually(() -> find(selector).click());
  }

  void press(String button) {
    eventually(() -> driver.findElement(By.xpath("//button[.='" + button + "']")).click());
  }

  /** Presses a button that asks first. */
  void pressAndAgree(String button) {
    press(button);
    driver.switchTo().alert().accept();
  }

  /** Types into the fields of one name, in their order. */
  void fill(String name, Object... values) {
    By fields = By.name(name);
    eventually(
        () -> assertThat(driver.findElements(fields)).hasSizeGreaterThanOrEqualTo(values.length));
    for (int i = 0; i < values.length; i++) {
      WebElement field = driver.findElements(fields).get(i);
      field.clear();
      field.sendKeys(values[i].toString());
    }
  }

  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** What a screen reader calls the element that has the focus. */
  String focused() {
    return driver.switchTo().activeElement().getAccessibleName();
  }

  void screenshot(String name) throws IOException {
    Path file = Files.createDirectories(SCREENSHOTS).resolve(name + ".png");
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  /** Script errors and breaches of the policy since the last call. Failed requests are neither. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches("\\S+/api/v1/\\S+ - Failed to load resource.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    program
                        + " is missing. Install with: sudo apt-get install chromium chromium-driver"));
  }
}
