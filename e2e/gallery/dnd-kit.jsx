import { DndContext, DragOverlay, PointerSensor, useDraggable, useDroppable, useSensor, useSensors } from '@dnd-kit/core';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { state } from './page.js';

function Card({ name }) {
  const { setNodeRef, attributes, listeners } = useDraggable({ id: name });
  return <div ref={setNodeRef} {...attributes} {...listeners}>{name}</div>;
}

function Column({ name, children }) {
  const { setNodeRef } = useDroppable({ id: name });
  return <section ref={setNodeRef} aria-label={name} style={{ width: 200, height: 150, border: '1px solid' }}>{children}</section>;
}

function Board({ card, columns, activationConstraint }) {
  const [place, setPlace] = useState(columns[0]);
  state[card] = () => place;
  return (
    <DndContext sensors={useSensors(useSensor(PointerSensor, { activationConstraint }))} onDragEnd={({ over }) => over && setPlace(over.id)}>
      <div style={{ display: 'flex', gap: 40 }}>
        {columns.map(name => <Column key={name} name={name}>{place === name && <Card name={card} />}</Column>)}
      </div>
      <DragOverlay>{card}</DragOverlay>
    </DndContext>
  );
}

createRoot(document.body).render(
  <>
    <Board card="Invoice" columns={['Open', 'Doing', 'Done']} activationConstraint={{ distance: 6 }} />
    <Board card="Parcel" columns={['Packed', 'Sent']} activationConstraint={{ delay: 250, tolerance: 5 }} />
  </>,
);
