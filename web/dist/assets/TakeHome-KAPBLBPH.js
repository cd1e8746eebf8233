import{a as o}from"./chunk-FBNNDYMV.js";import"./chunk-YBNHWHNX.js";import"./chunk-EEF67TUI.js";export{o as TakeHomeDialog};
