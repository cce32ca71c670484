package rioja.launcher;

import static org.osgi.service.component.ComponentConstants.COMPONENT_ID;
import static org.osgi.service.component.ComponentConstants.COMPONENT_NAME;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** What became of the bundles' components. A started bundle may hold nothing that works. */
record Components(ServiceComponentRuntime runtime) {
  private static final String CAUSED_BY = "Caused by: ";

  /** For each component that failed to start, its name and its own complaint. */
  List<String> failures() {
    return runtime.getComponentDescriptionDTOs().stream()
        .flatMap(component -> runtime.getComponentConfigurationDTOs(component).stream())
        .filter(instance -> instance.state == ComponentConfigurationDTO.FAILED_ACTIVATION)
        .map(instance -> instance.description.name + ": " + complaint(instance.failure))
        .toList();
  }

  /** For each component that lacks a service, its name and the references that are not met. */
  List<String> unsatisfied() {
    return runtime.getComponentDescriptionDTOs().stream()
        .flatMap(component -> runtime.getComponentConfigurationDTOs(component).stream())
        .filter(instance -> instance.state == ComponentConfigurationDTO.UNSATISFIED_REFERENCE)
        .map(
            instance ->
                instance.description.name
                    + " lacks "
                    + Stream.of(instance.unsatisfiedReferences)
                        .map(each -> service(instance.description, each.name))
                        .toList())
        .toList();
  }

  private static String service(ComponentDescriptionDTO component, String reference) {
    return Stream.of(component.references)
        .filter(each -> each.name.equals(reference))
        .map(each -> each.interfaceName)
        .findAny()
        .orElse(reference);
  }

  /**
   * Activates each component that waits for its first user, and names those that cannot be. On a
   * standby, a broken one would otherwise show only at the takeover.
   */
  List<String> unusable(BundleContext context) throws InvalidSyntaxException {
    Set<Long> dormant =
        runtime.getComponentDescriptionDTOs().stream()
            .flatMap(component -> runtime.getComponentConfigurationDTOs(component).stream())
            .filter(instance -> instance.state == ComponentConfigurationDTO.SATISFIED)
            .map(instance -> instance.id)
            .collect(Collectors.toSet());
    return Stream.ofNullable(context.getAllServiceReferences(null, "(" + COMPONENT_ID + "=*)"))
        .flatMap(Stream::of)
        .filter(service -> dormant.contains(service.getProperty(COMPONENT_ID)))
        .filter(service -> cannotBeUsed(context, service))
        .map(service -> service.getProperty(COMPONENT_NAME) + " cannot be activated")
        .toList();
  }

  private static boolean cannotBeUsed(BundleContext context, ServiceReference<?> service) {
    boolean missing = context.getService(service) == null;
    context.ungetService(service);
    // One that has been unregistered meanwhile has no bundle.
    return missing && service.getBundle() != null;
  }

  /** The symbolic names of the bundles that have a component in working order. */
  Set<String> providers() {
    return runtime.getComponentDescriptionDTOs().stream()
        .flatMap(component -> runtime.getComponentConfigurationDTOs(component).stream())
        .filter(
            instance ->
                instance.state == ComponentConfigurationDTO.ACTIVE
                    || instance.state == ComponentConfigurationDTO.SATISFIED)
        .map(instance -> instance.description.bundle.symbolicName)
        .collect(Collectors.toSet());
  }

  /** The PIDs of components that wait for settings. */
  List<String> unconfigured() {
    return runtime.getComponentDescriptionDTOs().stream()
        .filter(this::waits)
        .flatMap(component -> Stream.of(component.configurationPid))
        .toList();
  }

  private boolean waits(ComponentDescriptionDTO component) {
    return "require".equals(component.configurationPolicy)
        && runtime.getComponentConfigurationDTOs(component).stream()
            .allMatch(each -> each.state == ComponentConfigurationDTO.UNSATISFIED_CONFIGURATION);
  }

  /** The message of the first exception in a stack trace that is more than reflection's wrapper. */
  private static String complaint(String trace) {
    return trace
        .lines()
        .filter(line -> !line.startsWith("\t"))
        .map(line -> line.startsWith(CAUSED_BY) ? line.substring(CAUSED_BY.length()) : line)
        .filter(line -> line.contains(": "))
        .map(line -> line.substring(line.indexOf(": ") + 2))
        .findFirst()
        .orElse("see above");
  }
}
