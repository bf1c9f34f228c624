package dev.rowbind.it.support;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a test and the functions of its job, which Flink copies, reach the same object. */
public final class Shared<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Map<UUID, Object> OBJECTS = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  public Shared(T object) {
    OBJECTS.put(id, object);
  }

  public static <E> Shared<List<E>> list() {
    return new Shared<>(Collections.synchronizedList(new ArrayList<>()));
  }

  @SuppressWarnings("unchecked")
  public T get() {
    return (T) OBJECTS.get(id);
  }
}
