import java.lang.module.ModuleFinder;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.runtime.JVMCI;

/** Asks HotSpot for the instance size of each class in java.base. JVMCI tells it without initialising any. */
public class InstanceSizes {
    public static void main(String[] arguments) throws Exception {
        MetaAccessProvider types = JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess();
        for (String file : ModuleFinder.ofSystem().find("java.base").orElseThrow().open().list().toList()) {
            if (file.endsWith(".class") && !file.equals("module-info.class")) {
                String name = file.substring(0, file.length() - ".class".length());
                Class<?> cls = Class.forName(name.replace('/', '.'), false, null);
                if (!cls.isInterface()) {
                    // The sign says whether compiled code may allocate one by itself.
                    int size = ((HotSpotResolvedObjectType) types.lookupJavaType(cls)).instanceSize();
                    System.out.println(name + " " + Math.abs(size));
                }
            }
        }
    }
}
