import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Metadata;
import net.minestom.server.entity.MetadataDef;

/** Entity data, which must have the indexes and serializers that Minestom gives that type of entity. */
class EntityFields {
    private static final Map<EntityType, Class<? extends MetadataDef>> DEFINITIONS = Map.of(
            EntityType.ARMOR_STAND, MetadataDef.ArmorStand.class,
            EntityType.GLOW_ITEM_FRAME, MetadataDef.ItemFrame.class,
            EntityType.ITEM, MetadataDef.ItemEntity.class,
            EntityType.PLAYER, MetadataDef.Player.class,
            EntityType.TEXT_DISPLAY, MetadataDef.TextDisplay.class);

    /** Returns the values by Minestom's names for them. */
    static Map<String, Object> read(EntityType type, Map<Integer, Metadata.Entry<?>> entries) {
        var definition = Objects.requireNonNull(DEFINITIONS.get(type), "EntityFields.java lacks " + type);
        var named = new TreeMap<String, Object>();
        entries.forEach((index, entry) -> named.put(name(definition, index, entry.type()), entry.value()));
        return named;
    }

    private static String name(Class<?> definition, int index, int serializer) {
        for (Field field : definition.getFields()) {
            if (constant(field) instanceof MetadataDef.Entry.Index<?> known
                    && known.index() == index
                    && serializer(known) == serializer) {
                return field.getName();
            }
        }
        throw new IllegalStateException(
                definition.getSimpleName() + " has no field " + index + " with serializer " + serializer);
    }

    private static <T> int serializer(MetadataDef.Entry.Index<T> field) {
        return field.function().apply(field.defaultValue()).type();
    }

    private static Object constant(Field field) {
        try {
            return field.get(null);
        } catch (IllegalAccessException error) {
            throw new AssertionError(error);
        }
    }
}
