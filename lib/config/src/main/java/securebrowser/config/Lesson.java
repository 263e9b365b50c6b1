package securebrowser.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a person's sign-in has taught: four keys of a site file, and notes on what they leave out.
 * It comes from a process that has met pages, so root checks it as it would any site file.
 */
public record Lesson(
    List<Map<String, String>> steps,
    Map<String, String> selectors,
    List<String> loginOrigins,
    Optional<String> success,
    List<String> notes) {}
