package indybench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Hands benchmarks to JMH's runner as they are asked for. JMH's own command line would start a JVM for
 * each, and cannot pass a parameter that holds a comma.
 *
 * <p>The arguments are JMH's options. Each line of input is a request: URL-encoded words, which are
 * the forks' class path, the heap size, the benchmark's name, then arguments for the JVM or
 * {@code parameter=value}. JMH's log and results go to the files that two properties name, and an
 * empty line of output says that they are complete.
 */
public final class Run {
    private static final TimeValue ITERATION = TimeValue.milliseconds(50);
    private static final Predicate<String> SIZES_HEAP = Pattern.compile("^-Xm[snx]").asPredicate();

    public static void main(String[] arguments) throws IOException {
        Options given = parse(arguments);
        var watchdog = new Watchdog();
        watchdog.start();
        var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; System.out.println()) {
            var words = Arrays.stream(line.split(" ")).map(word -> URLDecoder.decode(word, UTF_8)).toList();
            var kept = new Log();
            var log = new PrintStream(kept, true, UTF_8);
            OutputFormat format = OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL);
            // Forks inherit this. Ours lacks the benchmarks, whose jars may list them a second time.
            System.setProperty("java.class.path", words.get(0));
            try {
                new Runner(options(given, words, format), watchdog.watch(format)).run();
            } catch (RunnerException error) {
                log.println(error.getMessage());
            }
            if (watchdog.rest()) {
                log.println("<failure>It outstayed JMH's timeout: if it does not hang, raise -to in --jmh");
            }
            Files.write(Path.of(System.getProperty("indybench.log")), kept.toByteArray());
        }
    }

    private static Options parse(String[] arguments) {
        try {
            Options given = new CommandLineOptions(arguments);
            if (!given.getIncludes().isEmpty() || !given.getExcludes().isEmpty()) {
                throw new CommandLineOptionException("choose benchmarks with indybench's -k");
            }
            if (!given.getBenchModes().stream().allMatch(Mode.AverageTime::equals)) {
                throw new CommandLineOptionException("indybench records average time, so -bm must be avgt");
            }
            if (given.getForkCount().orElse(1) == 0 || given.getThreads().orElse(1) != 1) {
                throw new CommandLineOptionException("indybench needs at least one fork, and one thread");
            }
            return given;
        } catch (CommandLineOptionException error) {
            System.err.println(error.getMessage());
            System.exit(1);
            throw new AssertionError(error);
        }
    }

    private static Options options(Options given, List<String> words, OutputFormat format) {
        String include = "^" + Pattern.quote(words.get(2)) + "$";
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .include(include)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true)
                .resultFormat(ResultFormatType.JSON)
                .result(System.getProperty("indybench.result"))
                .forks(given.getForkCount().orElse(1))
                .warmupForks(given.getWarmupForkCount().orElse(0))
                .warmupIterations(given.getWarmupIterations().orElse(7))
                .warmupTime(given.getWarmupTime().orElse(ITERATION))
                .measurementIterations(given.getMeasurementIterations().orElse(7))
                .measurementTime(given.getMeasurementTime().orElse(ITERATION))
                .timeout(given.getTimeout().orElse(TimeValue.minutes(1)));
        if (given.getProfilers().stream().noneMatch(profiler -> profiler.getKlass().equals("gc"))) {
            options.addProfiler(GCProfiler.class);
        }

        // As in JMH, each of the three lists on the command line replaces the one in @Fork.
        var entry = BenchmarkList.defaultList().find(format, List.of(include), List.of()).first();
        var first = new ArrayList<>(
                given.getJvmArgsPrepend().orAnother(entry.getJvmArgsPrepend()).orElse(List.of()));
        var middle = given.getJvmArgs().orAnother(entry.getJvmArgs()).orElse(List.of());
        var last = new ArrayList<>(
                given.getJvmArgsAppend().orAnother(entry.getJvmArgsAppend()).orElse(List.of()));
        for (String word : words.subList(3, words.size())) {
            if (word.startsWith("-")) {
                last.add(word);
            } else {
                options.param(word.split("=", 2)[0], word.split("=", 2)[1]);
            }
        }
        if (Stream.of(first, middle, last).flatMap(Collection::stream).noneMatch(SIZES_HEAP)) {
            first.addAll(0, List.of("-Xms" + words.get(1), "-Xmx" + words.get(1)));
        }
        first.add(0, "-XX:+AlwaysPreTouch"); // or allocation is timed with the system's page faults
        first.add("-Djmh.shutdownTimeout=0"); // or a thread left running costs each fork 30 seconds
        return options.jvmArgsPrepend(first.toArray(String[]::new))
                .jvmArgs(middle.toArray(String[]::new)) // or forks would inherit our own
                .jvmArgsAppend(last.toArray(String[]::new))
                .build();
    }
}
