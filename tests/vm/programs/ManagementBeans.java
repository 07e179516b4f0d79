// Not with a collection at every allocation: the bean server loads a thousand classes.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import javax.management.ObjectName;

/** The questions that libraries put to the platform's beans as they start. */
public class ManagementBeans {
    public interface CounterMXBean {
        int getCount();
    }

    public static void main(String[] args) throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().contains("-agentlib:jdwp") + " " + (runtime.getUptime() >= 0));
        System.out.println(runtime.getName().startsWith(ProcessHandle.current().pid() + "@"));
        System.out.println(System.currentTimeMillis() - runtime.getStartTime() >= 0);

        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println(0 < heap.getUsed() && heap.getUsed() < heap.getMax());
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().stream().allMatch(each -> each.isValid()));

        var threads = ManagementFactory.getThreadMXBean();
        System.out.println(threads.getThreadCount() - threads.getDaemonThreadCount());
        System.out.println(Arrays.stream(threads.getAllThreadIds()).anyMatch(id -> id == Thread.currentThread().getId()));
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getName());

        var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        System.out.println(options.getVMOption("ObjectAlignmentInBytes").getValue());
        System.out.println(options.getVMOption("UseCompressedOops").getValue());
        try {
            options.getVMOption("Absent");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }

        var server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = new ObjectName("test:type=Counter");
        server.registerMBean((CounterMXBean) () -> 7, name);
        System.out.println(server.getAttribute(name, "Count"));
    }
}
