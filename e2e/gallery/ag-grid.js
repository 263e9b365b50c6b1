import { AllCommunityModule, ModuleRegistry, createGrid } from 'ag-grid-community';
import { one, show, state } from './page.js';

show('<div id=grid style="height:300px"></div>');
ModuleRegistry.registerModules([AllCommunityModule]);
const grid = createGrid(one('#grid'), {
  columnDefs: [{ field: 'name', filter: true, floatingFilter: true }, { field: 'city', editable: true }],
  rowData: [{ name: 'Ada', city: 'London' }, { name: 'Grace', city: 'Arlington' }, { name: 'Edsger', city: 'Nuenen' }],
  rowSelection: { mode: 'multiRow' },
});
state.selected = () => grid.getSelectedRows().map(row => row.name).join();
state.cities = () => grid.getRenderedNodes().map(row => row.data.city).join();
