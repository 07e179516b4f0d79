import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reflection: copying beans through cached constructors, accessors and fields. */
public class BeanMapper {
    public static class Account {
        private String owner = "owner";
        private long balance = 1200;
        private boolean open = true;
        public int version;

        public String getOwner() { return owner; }
        public void setOwner(String owner) { this.owner = owner; }
        public long getBalance() { return balance; }
        public void setBalance(long balance) { this.balance = balance; }
        public boolean getOpen() { return open; }
        public void setOpen(boolean open) { this.open = open; }
    }

    record Property(Method getter, Method setter) {
        static Property named(String name) throws NoSuchMethodException {
            Method getter = Account.class.getMethod("get" + name);
            return new Property(getter, Account.class.getMethod("set" + name, getter.getReturnType()));
        }
    }

    public static void main(String[] args) throws Throwable {
        Constructor<Account> constructor = Account.class.getConstructor();
        Property[] properties = {Property.named("Owner"), Property.named("Balance"), Property.named("Open")};
        Field version = Account.class.getField("version");
        Timing.measure(() -> {
            Account account = new Account();
            for (int i = 0; i < 25_000; i++) {
                Account copy = constructor.newInstance();
                for (Property property : properties) property.setter().invoke(copy, property.getter().invoke(account));
                version.setInt(copy, version.getInt(account) + 1);
                copy.balance += i;
                account = copy;
            }
            return account.balance + account.version;
        });
    }
}
