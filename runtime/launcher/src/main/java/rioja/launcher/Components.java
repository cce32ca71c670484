package rioja.launcher;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
