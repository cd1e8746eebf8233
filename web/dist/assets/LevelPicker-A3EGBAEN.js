import{f as o}from"./chunk-2E3UZZ5I.js";import"./chunk-WOMYS2PE.js";import"./chunk-H45ATH7C.js";import"./chunk-22KUNEIA.js";import"./chunk-EGYQQZG4.js";export{o as LevelPicker};
